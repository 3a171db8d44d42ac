// Spells a value so that no two differ in silence. Node and the compiled samples both run it.
function show(value) {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "function";
  if (value === 0 && 1 / value < 0) return "-0";
  if (Array.isArray(value)) return `[${Array.from(value, item => show(item)).join(", ")}]`;
  if (typeof value !== "object" || value === null) return String(value);
  return `{${Object.entries(value).map(([key, item]) => `${key}: ${show(item)}`).join(", ")}}`;
}
