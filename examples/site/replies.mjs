// The pages with which the server answers a customer.

/** By language: each reply's title, and then its paragraphs. */
const REPLIES = {
  en: {
    again: ["Make another quote"],
    thanks: [
      "Thank you",
      "We have your request for {total}, with any tax, and will write to {email}.",
      "Its reference is {reference}.",
    ],
    unreadable: ["We could not read your request", "Go back, reload the page, and send it again."],
    tooLarge: ["Your request is too large", "Go back, shorten your entries, and send it again."],
    noEmail: ["We need your email address", "Go back, and enter it under the quote."],
    noStart: ["We cannot start on that date", "Go back, and choose today or a later day."],
    expired: ["These prices are not valid today", "Please contact sales for a new quote."],
    changed: [
      "This is not our present price",
      "Our prices or products may have changed. Go back and reload the page, which keeps your order.",
    ],
    failed: ["Something went wrong", "Nothing was kept. Please try again."],
    noPage: ["There is no such page"],
  },
  de: {
    again: ["Weiteres Angebot erstellen"],
    thanks: [
      "Vielen Dank",
      "Wir haben Ihre Anfrage über {total} brutto erhalten und schreiben an {email}.",
      "Ihre Referenz lautet {reference}.",
    ],
    unreadable: [
      "Ihre Anfrage war nicht lesbar",
      "Gehen Sie zurück, laden Sie die Seite neu und senden Sie sie erneut.",
    ],
    tooLarge: ["Ihre Anfrage ist zu groß", "Gehen Sie zurück, kürzen Sie Ihre Angaben und senden Sie sie erneut."],
    noEmail: ["Wir brauchen Ihre E-Mail-Adresse", "Gehen Sie zurück und tragen Sie sie unter dem Angebot ein."],
    noStart: [
      "An diesem Tag können wir nicht beginnen",
      "Gehen Sie zurück und wählen Sie den heutigen oder einen späteren Tag.",
    ],
    expired: ["Diese Preise gelten heute nicht", "Bitte fordern Sie beim Vertrieb ein neues Angebot an."],
    changed: [
      "Das ist nicht unser aktueller Preis",
      "Preise oder Leistungen haben sich womöglich geändert. Gehen Sie zurück und laden Sie die Seite neu; Ihre Angaben bleiben erhalten.",
    ],
    failed: ["Etwas ist schiefgegangen", "Es wurde nichts gespeichert. Bitte versuchen Sie es erneut."],
    noPage: ["Diese Seite gibt es nicht"],
  },
};

/** @typedef {{ language: keyof typeof REPLIES, page: string }} Origin The page that a form was sent from. */

/** @type {(text: string) => string} */
const escaped = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** @type {(origin: Origin, name: keyof typeof REPLIES.en, values?: Record<string, string>) => string} */
export function reply({ language, page }, name, values = {}) {
  const [title, ...paragraphs] = REPLIES[language][name].map((text) =>
    escaped(text.replace(/\{(\w+)\}/g, (_, key) => values[key])),
  );
  return `<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="stylesheet" href="site.css">
<main>
<h1>${title}</h1>
${paragraphs.map((text) => `<p>${text}</p>`).join("\n")}
<p><a href="${language === "de" ? "rent.de" : page}.html">${REPLIES[language].again}</a></p>
</main>
</html>`;
}
