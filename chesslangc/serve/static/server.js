// The server holds the game and the rules. The page shows its view and sends it actions.

const POLL_MS = 200;
const RETRY_MS = 1500;
const STOPPED = "The server has stopped, so nothing was done. Run chesslangc serve again.";

let view = null;
let listener = null;

// Told how much the page has, the server sends only the rest of the log.
const known = () => ({ since: view?.version ?? "", logged: view?.game?.log.latest ?? 0 });
const side = new URLSearchParams(location.search).get("side") ?? ""; // whose page this is, in fog
const address = (name, query) => `api/${name}?${new URLSearchParams({ ...query, side })}`;

function receive(next) {
  if (view && next.version <= view.version) return;
  view = next;
  listener.onView(view);
}

async function poll() {
  const reply = await fetch(address("view", known())).catch(() => null);
  listener.onConnection(Boolean(reply?.ok));
  try {
    if (reply?.status === 200) receive(await reply.json());
  } finally {
    setTimeout(poll, reply?.ok ? POLL_MS : RETRY_MS);
  }
}

export function connect(callbacks) {
  listener = callbacks;
  poll();
}

// Resolves to the server's answer, or to null once the player has been told why there is none.
export async function ask(name, query = {}, options = {}) {
  const reply = await fetch(address(name, query), options).catch(() => null);
  if (reply?.ok) return reply.json();
  listener.onFailure(reply ? await reply.text() : STOPPED);
  return null;
}

// Resolves to whether the action was carried out.
async function post(action, query, type, body) {
  const options = { method: "POST", headers: { "Content-Type": type }, body };
  const answer = await ask(action, { ...known(), ...query }, options);
  if (answer) receive(answer.view);
  return Boolean(answer?.done);
}

export const act = (action, details = {}) => post(action, {}, "application/json", JSON.stringify(details));
export const load = file => post("load", { name: file.name }, "application/octet-stream", file);

// Naming the position keeps a late or doubled click from landing on the next one.
export const play = move => act("move", { move, position: view.position });

// Nobody asked for these, so a failure is not reported.
export async function chancesOf(move) {
  const reply = await fetch(address("chances", { move, position: view.position })).catch(() => null);
  return reply?.ok ? reply.json() : null;
}
