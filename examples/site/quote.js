// The page and the server read the same file. It could also stand inside the element, as JSON.
document.querySelector("gpucost-quote").setup = await (await fetch("setup.json")).json();
