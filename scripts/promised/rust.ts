// The crate's public items, read from rustdoc's pages.
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

const TRAITS = /^(Clone|Copy|Debug|Default|PartialEq|Eq|From|FromStr|Display|Serialize|Deserialize|Error|Send|Sync)\b/;

const plain = (html = ""): string =>
  html
    .replace(/<div class="where">.*?<\/div>/gs, (clause) => ` ${clause}`)
    .replace(/<[^>]*>/g, "")
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("&amp;", "&")
    .replace(/\s+/g, " ")
    .trim();

/** The page of each item that a module defines or re-exports, by the name that it has there. */
function pagesIn(module: string): Map<string, string> {
  const entries = [...readFileSync(join(module, "index.html"), "utf8").matchAll(/<dt\b.*?<\/dt>/gs)];
  return new Map(
    entries.flatMap(([entry]): [string, string][] => {
      const link = [...entry.matchAll(/<a [^>]*href="([^":#]+\.html)"/g)].at(-1)?.[1];
      if (!link) return [];
      const [page, text] = [join(module, link), plain(entry)];
      if (basename(page) === "index.html") return text.includes("::*") ? [...pagesIn(dirname(page))] : [];
      return [[/^pub use .*?(\w+);/.exec(text)?.[1] ?? basename(page).split(".")[1] ?? "", page]];
    }),
  );
}

/** An impl's header is written without its bounds, which a derive and a hand-written impl state differently. */
function traitsIn(html: string, type: string): string[] {
  const headers = [...html.matchAll(/<h3 class="code-header">(.*?)<\/h3>/gs)].map(([, header]) => plain(header));
  return headers.flatMap((header) => {
    const [, trait = "", target] = /^impl(?:<(?:[^<>]|<[^<>]*>)*>)? (.*?) for (\w+)/.exec(header) ?? [];
    return target === type && TRAITS.test(trait) ? [`impl ${trait.replace(/<'\w+>$/, "")}`] : [];
  });
}

function membersOf(page: string): string[] {
  const [kind, type = ""] = basename(page).split(".");
  const html = readFileSync(page, "utf8").split('id="blanket-implementations"')[0] ?? "";
  const start = html.search(/id="(trait|synthetic)-implementations"/);
  const [inherent, traits] = start < 0 ? [html, ""] : [html.slice(0, start), html.slice(start)];
  const members =
    /class="structfield section-header">.*?<code>(.*?)<\/code>|<h[34] class="code-header">(.*?)<\/h[34]>/gs;
  const own = kind === "fn" || kind === "type" ? [/item-decl"><code>(.*?)<\/code>/s.exec(html)?.[1]] : [];
  const items = [...own, ...[...inherent.matchAll(members)].map(([, field, header]) => field ?? header)].map(plain);
  // A `const fn` still is the `fn` that was promised.
  const asPlainFn = (item: string): string[] => [...new Set([item, item.replace("const fn", "fn")])];
  // Decimal's impls are rust_decimal's to promise.
  return [
    ...items.filter((item) => !item.startsWith("impl")).flatMap(asPlainFn),
    ...(type === "Decimal" ? [] : traitsIn(traits, type)),
  ];
}

/** An item is listed under its name at the root or in `import`, wherever its page is, and else under its path. */
export function rust(root: string): string[] {
  const imports = [...pagesIn(join(root, "import"))].map(([name, page]): [string, string] => [`import::${name}`, page]);
  const described = new Map([...pagesIn(root), ...imports]);
  const all = [...readFileSync(join(root, "all.html"), "utf8").matchAll(/<li><a href="([^"#]+\.html)">([^<]+)</g)];
  const paths = all.map(([, page = "", path = ""]): string => {
    const name = (path.startsWith("import::") ? "import::" : "") + path.split("::").at(-1);
    const twin = described.get(name);
    const isDescribed = twin && membersOf(twin).join() === membersOf(join(root, page)).join();
    if (!isDescribed) described.set(path, join(root, page));
    return `rust ${path}`;
  });
  const members = [...described].flatMap(([name, page]) => [
    `rust ${name}`,
    ...membersOf(page).map((member) => `rust ${name}: ${member}`),
  ]);
  return [...paths, ...members];
}
