import { api, unwrap } from "../api/client";
import { keyAsWords, learnTitles } from "../api/fieldTitles";
import { useAnswer } from "../api/useAnswer";

/** A setting's path, and the value that it must have. */
export type Requirement = [string, unknown];

interface JsonSchema {
  $ref?: string;
  $defs?: Record<string, JsonSchema>;
  anyOf?: JsonSchema[];
  properties?: Record<string, JsonSchema>;
  required?: string[];
  /** The only properties that a user sets, where the others follow from a file. */
  settable?: string[];
  discriminator?: { mapping: Record<string, string> };
  type?: string;
  items?: JsonSchema;
  default?: unknown;
  plugins?: Record<string, string>;
  needs?: [string, string][];
  only_with?: Requirement;
  primary_with?: Requirement;
  choices_only_with?: Record<string, Requirement>;
  enum?: (string | number)[];
  labels?: Record<string, string>;
  title?: string;
  description?: string;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  symbol?: string;
  primary?: boolean;
  group?: string;
}

export interface SpecField {
  /** Such as `params.beta`, which is also how the server names it in an error. */
  path: string;
  title: string;
  description: string;
  type: string;
  choices?: (string | number | boolean)[];
  /** For a list: the names that it may hold. */
  members?: string[];
  /** What each choice or member that comes from a plugin does. */
  summaries?: Record<string, string>;
  /** For a plugin's parameter: paths with their choices, any one of which makes it count. */
  needs?: [string, string][];
  /** For a plugin's parameter, which no preset gives a value. */
  default?: unknown;
  /** Only a plugin could give it a second value, and none does. */
  idle?: boolean;
  /** It follows from a file, so it is a fact and not a choice. */
  derived?: boolean;
  /** Without this, the setting is refused. */
  onlyWith?: Requirement;
  choicesOnlyWith?: Record<string, Requirement>;
  /** For the values that do not read well. */
  labels?: Record<string, string>;
  /** The allowed numbers, in words. */
  range: string;
  symbol?: string;
  primary: boolean;
  primaryWith?: Requirement;
  group?: string;
}

interface EnvironmentKind {
  kind: string;
  title: string;
  description: string;
  fields: SpecField[];
  /** False for one that needs more than a form can give, such as an uploaded table. */
  offered: boolean;
}

export interface SpecSchema {
  environments: EnvironmentKind[];
  run: SpecField[];
  params: SpecField[];
}

function rangeOf({ minimum, exclusiveMinimum, maximum }: JsonSchema): string {
  const bounds = { "at least": minimum, above: exclusiveMinimum, "at most": maximum };
  return Object.entries(bounds)
    .filter(([, bound]) => bound !== undefined)
    .map(
      ([words, bound]) => `${words} ${Number(bound) >= 1e4 ? bound?.toLocaleString("en") : bound}`,
    )
    .join(", ");
}

function isPlain({ type }: JsonSchema): boolean {
  return type !== "object" && type !== "array";
}

/** A user's task that names no kind has its class's full name, such as `idea.KeyAndDoor`. */
export function kindTitle(kind: string): string {
  const name = kind.slice(kind.lastIndexOf(".") + 1);
  return keyAsWords(
    name.replace(/(?<=[a-z\d])[A-Z](?=[a-z])/g, (first) => ` ${first.toLowerCase()}`),
  );
}

function readSchema(root: JsonSchema): SpecSchema {
  /** Follows a reference, and takes the first choice of "this or null". */
  const flatten = (node: JsonSchema = {}): JsonSchema => {
    const inner = node.$ref ? root.$defs?.[node.$ref.split("/").at(-1) ?? ""] : node.anyOf?.[0];
    return inner ? { ...flatten(inner), ...node } : node;
  };

  const fieldsOf = (model: JsonSchema, prefix: string): SpecField[] =>
    Object.entries(model.properties ?? {})
      .map(([name, node]) => [name, flatten(node)] as const)
      .filter(([name, { type }]) => !["kind", "environment"].includes(name) && type !== "object")
      .map(([name, field]) => {
        return {
          path: prefix + name,
          title: field.title ?? name,
          description: field.description ?? "",
          type: field.type ?? "string",
          choices: field.type === "boolean" ? [true, false] : field.enum,
          members: field.items?.enum?.map(String),
          summaries: (field.items ?? field).plugins,
          needs: field.needs?.map(([parameter, choice]) => [prefix + parameter, choice]),
          default: field.needs && field.default,
          derived: model.settable?.includes(name) === false,
          onlyWith: field.only_with,
          choicesOnlyWith: field.choices_only_with,
          labels: field.labels,
          range: rangeOf(field),
          symbol: field.symbol,
          primary: field.primary ?? false,
          primaryWith: field.primary_with,
          group: field.group,
        };
      });

  // Noise and memory are inherited, so the schema has them ahead of what defines the task.
  const isLast = ({ path }: SpecField) => Number(/^environment\.(noise_sd|memory)/.test(path));
  const kinds = Object.entries(root.properties?.environment?.discriminator?.mapping ?? {});
  return {
    environments: kinds.map(([kind, $ref]) => {
      const model = flatten({ $ref });
      return {
        kind,
        title: kindTitle(kind),
        description: model.description?.split("\n\n")[0] ?? "",
        fields: fieldsOf(model, "environment.").toSorted((a, b) => isLast(a) - isLast(b)),
        offered: (model.required ?? []).every(
          (name) => name === "kind" || isPlain(flatten(model.properties?.[name])),
        ),
      };
    }),
    run: fieldsOf(root, ""),
    params: fieldsOf(flatten(root.properties?.params), "params."),
  };
}

/** The field's own word for a value, if it has one. Python writes some numbers differently. */
export function labelOf(value: unknown, field?: SpecField): string | undefined {
  const labels = Object.entries(field?.labels ?? {});
  return labels.find(([key]) => key === String(value) || Number(key) === value)?.[1];
}

/** `two_point` as "Two point" and true as "On", unless the field has a label for it. */
export function choiceLabel(choice: unknown, field?: SpecField): string {
  if (typeof choice === "boolean") return choice ? "On" : "Off";
  return labelOf(choice, field) ?? keyAsWords(String(choice));
}

async function fetchSchema(): Promise<SpecSchema> {
  const schema = readSchema((await unwrap(api.GET("/api/spec/schema"))) as JsonSchema);
  learnTitles([
    ...schema.environments.flatMap(({ fields }) => fields),
    ...schema.run,
    ...schema.params,
  ]);
  return schema;
}

export function useSpecSchema() {
  return useAnswer({
    queryKey: ["spec-schema"],
    queryFn: fetchSchema,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: Number.POSITIVE_INFINITY,
  });
}
