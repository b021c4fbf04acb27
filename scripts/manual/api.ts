// The reference of types and functions, which TypeDoc writes from the declarations that the package ships.
import { readFileSync } from "node:fs";
import { posix, resolve } from "node:path";
import {
  Application,
  Comment,
  type CommentDisplayPart,
  type DeclarationReflection,
  PageEvent,
  ReferenceReflection,
  ReflectionKind,
  type TypeDocOptions,
} from "typedoc";
import type { PluginOptions } from "typedoc-plugin-markdown";

interface Module {
  /** The page's file name, without its extension. */
  name: string;
  title: string;
  declarations: string;
  introduction?: string;
}

// These come first, so that each type is described here, and not under every entry that exports it.
const TYPES: Module[] = [
  {
    name: "types",
    title: "Inputs and results",
    declarations: "pkg-js/dist/types/types.d.ts",
    introduction:
      "Every key of every input and result. A key that ends in `?` is optional. " +
      "A comparison takes a [Scenario](#scenario) and returns a [Comparison](#comparison). " +
      "A quote takes an [Order](#order) with a [RateCard](#ratecard) and returns a [Quote](#quote).",
  },
  {
    name: "element-types",
    title: "Element properties",
    declarations: "pkg-js/dist/types/element-types.d.ts",
    introduction: "The properties and attributes of the custom elements. A property that ends in `?` is optional.",
  },
];

const OPTIONS: TypeDocOptions & Partial<PluginOptions> = {
  plugin: ["typedoc-plugin-markdown"],
  tsconfig: "scripts/manual/typedoc.tsconfig.json",
  logLevel: "Warn",
  skipErrorChecking: true,
  router: "module",
  readme: "none",
  disableSources: true,
  excludeExternals: true,
  groupOrder: ["Functions", "Variables", "Classes", "*"],
  sort: ["required-first", "alphabetical"],
  hidePageHeader: true,
  hideBreadcrumbs: true,
  useCodeBlocks: true,
  parametersFormat: "table",
  interfacePropertiesFormat: "table",
  classPropertiesFormat: "table",
  typeAliasPropertiesFormat: "table",
  typeDeclarationFormat: "table",
  propertyMembersFormat: "table",
  tableColumnSettings: { hideInherited: true, hideModifiers: true, hideOverrides: true, hideDefaults: true },
};

type Conditions = string | { types?: string; default?: Conditions; import?: Conditions };

const declarationsOf = (target: Conditions | undefined): string | undefined =>
  typeof target === "object" ? (target.types ?? declarationsOf(target.default ?? target.import)) : undefined;

function entries(): Module[] {
  const exports: Record<string, Conditions> = JSON.parse(readFileSync("package.json", "utf8")).exports;
  return Object.entries(exports).flatMap(([path, target]) => {
    const [title, declarations] = [posix.join("gpucost", path), declarationsOf(target)];
    return declarations ? { name: title.replaceAll("/", "-"), title, declarations } : [];
  });
}

const text = (words: string): CommentDisplayPart => ({ kind: "text", text: words });

/** Replaces a section for each re-export with one sentence of links. */
function introduce(module: DeclarationReflection, { introduction, title }: Module): void {
  const references = (module.children ?? []).filter((child) => child instanceof ReferenceReflection);
  const links = references
    .map((reference) => reference.getTargetReflectionDeep())
    .filter((target) => !target.kindOf(ReflectionKind.Interface | ReflectionKind.TypeAlias))
    .flatMap((target): CommentDisplayPart[] => [
      text(", "),
      { kind: "inline-tag", tag: "@linkcode", text: target.name, target },
    ]);
  for (const reference of references) module.project.removeReflection(reference);
  module.groups = module.groups?.filter(({ title }) => title !== "References");
  const opening = introduction ?? `What \`import "${title}"\` provides.`;
  const exportsNothing = !links.length && !module.children?.length;
  module.comment = new Comment([
    text(
      exportsNothing
        ? `\`${title}\` exports no functions. It is one of the scripts of the [widgets](../elements.md).`
        : opening,
    ),
    ...(links.length ? [text(" It shares these exports with other entries: "), ...links.slice(1), text(".")] : []),
  ]);
}

/** Writes a page for the types, one for the elements' types, and one for each entry in package.json. */
export async function writeApi(folder: string): Promise<void> {
  const modules = [...TYPES, ...entries()];
  const app = await Application.bootstrapWithPlugins({
    ...OPTIONS,
    entryPoints: modules.map(({ declarations }) => declarations),
    out: folder,
  });
  const found = app.getEntryPoints() ?? [];
  const project = app.converter.convert(
    modules.map(({ name, declarations }) => {
      const entry = found.find(({ sourceFile }) => resolve(sourceFile.fileName) === resolve(declarations));
      if (!entry) throw new Error(`${declarations} is missing; run \`npm run build\``);
      return { ...entry, displayName: name };
    }),
  );
  for (const module of modules) introduce(project.getChildByName([module.name]) as DeclarationReflection, module);

  app.renderer.on(PageEvent.END, (page) => {
    const title = modules.find(({ name }) => name === page.model.name)?.title ?? "";
    page.contents = `---\npageClass: generated\noutline: [2, 3]\n---\n\n${page.contents}`
      .replace(/^# .*/m, `# ${title}`)
      // These parts need no heading of their own, which would be the title of their search results.
      .replace(/^#{4,} (Properties|Parameters)\n|^\*\*\*\n/gm, "")
      .replace(/^#{4,} (Returns|Extends|Extended by|Type Parameters|Type Declaration)$/gm, "**$1**");
  });
  await app.generateOutputs(project);
  if (app.logger.hasErrors()) throw new Error("TypeDoc failed");
}
