import { type Html, html } from "./html.ts";
import { STYLE } from "./style.ts";

export const CHOSEN_MARK = html`<span class="chosen" role="img" aria-label="chosen">◆</span>`;

/** A report as one HTML page that needs no script and no other file. */
export const page = (title: string, content: Html): string =>
  html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title}</title>
${STYLE}
</head>
<body>
<main>
${content}
</main>
</body>
</html>
`.markup;

export const section = (title: string, howToRead: Html, content: Html): Html =>
  html`<section>
<h2>${title}</h2>
<figure><figcaption class="note">${howToRead}</figcaption>
${content}
</figure>
</section>`;
