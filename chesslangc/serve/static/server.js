// The server holds the game and the rules. The page shows its view and sends it actions.

const POLL_MS = 200;
const RETRY_MS = 1500;

let view = null;
let listener = null;

function receive(next) {
  if (view && next.version <= view.version) return;
  view = next;
  listener.onView(view);
}

async function poll() {
  const reply = await fetch(`api/view?since=${view?.version ?? ""}`).catch(() => null);
  setTimeout(poll, reply?.ok ? POLL_MS : RETRY_MS);
  listener.onConnection(Boolean(reply?.ok));
  if (reply?.status === 200) receive(await reply.json());
}

export function connect(callbacks) {
  listener = callbacks;
  poll();
}

// Resolves to whether the action was carried out.
export async function act(action, details = {}) {
  const reply = await fetch(`api/${action}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(details),
  }).catch(() => null);
  if (!reply?.ok) return false;
  const { done, view: next } = await reply.json();
  receive(next);
  return done;
}

// Naming the position keeps a late or doubled click from landing on the next one.
export const play = move => act("move", { move, position: view.position });

export async function gameAsTest() {
  const reply = await fetch("api/test");
  return (await reply.json()).test;
}
