/** These stand for a whole request, or for a view's address. Their messages say enough. */
const UNTITLED = ["", "body", "spec", "at", "q", "variant", "reference"];
/** A setting's path, inside an experiment or a fork's changes, and perhaps with a list's index. */
const PLACE =
  /^(?:variants\.(?<variant>\d+)\.|(?:base|grid|changes|spec)\.)?(?<path>.*?)(?:\.\d+)*$/s;

const titles = new Map<string, string>();

/** Takes in the titles of the spec's settings, once its schema has come. */
export function learnTitles(fields: { path: string; title: string }[]) {
  for (const { path, title } of fields) titles.set(path, title);
}

/** `two_point` as "Two point". */
export function keyAsWords(key: string): string {
  const words = key.replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A table's messages follow an option's label with its key, which only scripts need. */
export function withoutOptionKeys(message: string): string {
  return message.replace(/ \(`[a-z_]+`\)/g, "");
}

/** What is wrong with a field such as `base.params.beta`, under the title that the forms give it. */
export function describeFault(field: string, message: string): string {
  const { variant, path = "" } = PLACE.exec(field)?.groups ?? {};
  if (path === "file") return withoutOptionKeys(message);
  if (UNTITLED.includes(path)) return message;
  const title = titles.get(path) ?? keyAsWords(path.slice(path.lastIndexOf(".") + 1));
  return `${variant ? `Variant ${Number(variant) + 1}, ` : ""}${title}: ${message}`;
}
