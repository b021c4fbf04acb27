// The page and the server read the same setup. It could also stand inside the element, as JSON.
const element = document.querySelector("gpucost-quote");
element.setup = await (await fetch(element.dataset.setup)).json();
