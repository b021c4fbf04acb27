/** Sets an element's text. A lone text node is kept, as a framework holds on to the node that it made. */
export function setText(element: Element, text: string): void {
  if (element.childNodes.length === 1 && element.firstChild instanceof Text) element.firstChild.data = text;
  else element.textContent = text;
}
