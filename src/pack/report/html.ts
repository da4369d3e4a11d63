/** Markup that is safe to put in a page as it is. */
export interface Html {
  readonly markup: string;
}

type Content = Html | string | number | readonly Content[];

/** A template tag that escapes every value except other `Html`, and joins lists. */
export const html = (markup: TemplateStringsArray, ...values: Content[]): Html => ({
  markup: String.raw({ raw: markup }, ...values.map(asMarkup)),
});

function asMarkup(content: Content): string {
  if (typeof content !== "object") return String(content).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return "markup" in content ? content.markup : content.map(asMarkup).join("");
}

/** A table whose first column names its rows. It scrolls sideways by itself if the screen is too narrow. */
export function table(caption: string, columns: readonly string[], rows: readonly (readonly Content[])[]): Html {
  const row = ([name, ...cells]: readonly Content[]) =>
    html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>\n`;
  return html`<div class="table" role="region" aria-label="${caption}" tabindex="0"><table>
<caption>${caption}</caption>
<thead><tr>${columns.map((column) => html`<th scope="col">${column}</th>`)}</tr></thead>
<tbody>${rows.map(row)}</tbody>
</table></div>`;
}
