// The page and the server read the same file. The card could also stand inside the element, as JSON.
const rateCard = await (await fetch("card.json")).json();
document.querySelector("gpucost-quote").setup = { rateCard, order: { selections: { "Cross-connect": 2 } } };
