// Which parts of an answer are promised, and which are only wording.

/** Lists whose order is not promised, and whose items are told apart by what `labelOf` gives. */
export const isListOfIssues = (pointer) => /\/(issues|warnings|differences|reasons)$/.test(pointer);

export const labelOf = ({ path, code, favours }) => `${code} ${path === undefined ? `for ${favours}` : `at ${path}`}`;

export const isWording = (pointer) => /\/(message|formula|note|lines\/\d+\/name)$/.test(pointer);

/** Of Markdown, only these are promised. */
export const figuresIn = (text) => text.match(/-?\d+(\.\d+)?/g) ?? [];
