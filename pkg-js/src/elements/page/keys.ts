/**
 * Keeps what is typed in a field from the page's own shortcuts. A page cannot see that the focus is in a field of a shadow
 * root, so a docs site would open its search on "/" or turn the page on an arrow key.
 */
export function keepTyping(event: KeyboardEvent): void {
  const isInField = (event.composedPath()[0] as Element).matches("input,select,textarea");
  if (isInField && !event.ctrlKey && !event.metaKey && /^(.|Arrow.*)$/.test(event.key)) event.stopPropagation();
}
