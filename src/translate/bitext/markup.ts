import { decodeHTMLStrict } from "entities/decode";

const BLOCKS =
  "article|blockquote|body|br|caption|dd|div|dl|dt|footer|h[1-6]|head|header|hr|html|li|main|nav|ol|p|pre|section|table|tbody|td|th|thead|title|tr|ul";
const INLINE = "a|abbr|b|big|cite|code|em|font|i|mark|s|small|span|strong|sub|sup|u";
const IS_BLOCK = new RegExp(`^(?:${BLOCKS})$`, "i");
const IS_INLINE = new RegExp(`^(?:${INLINE})$`, "i");
const TAG = /<(\/?)([a-z][\w:.-]{0,60})(\s[^<>=]{0,60}=[^<>]{0,4000}|\s{0,9}\/?)>|<[?!](?:xml|doctype)[^<>]{0,400}>/gi;
const OPENS_HIDDEN = /<(script|style)(?=[\s>])|<!--/gi;
const IS_PAGE = /<(?:html|body)[\s>]/i;

/**
 * Text without HTML and XML tags, comments, scripts and entities. A tag that ends a block becomes a line end. Angle
 * brackets that are text, as in `<your name>` or around an address, stay.
 */
export function stripMarkup(text: string): string {
  if (!text.includes("<") && !text.includes("&")) return text;
  // Text that has been through two programs is often escaped twice, tags and all.
  const decoded = decodeHTMLStrict(withoutTags(IS_PAGE.test(text) ? text.replace(/\s+/g, " ") : text));
  return withoutTags(decodeHTMLStrict(decoded));
}

function withoutTags(text: string): string {
  if (!text.includes("<")) return text;
  const closed = new Set(Array.from(text.matchAll(TAG), ([, slash, name]) => slash && name));
  return withoutHidden(text).replace(TAG, (tag, _slash, name = "", rest = "") => {
    if (IS_BLOCK.test(name)) return "\n";
    return name === "" || rest.trim() !== "" || IS_INLINE.test(name) || closed.has(name) ? "" : tag;
  });
}

function withoutHidden(text: string): string {
  let shown = "";
  let copied = 0;
  for (const { 1: name, index } of text.matchAll(OPENS_HIDDEN)) {
    if (index < copied) continue;
    const closing = new RegExp(name ? `</${name}>` : "-->", "gi");
    closing.lastIndex = index;
    if (!closing.test(text)) break;
    shown += text.slice(copied, index);
    copied = closing.lastIndex;
  }
  return shown + text.slice(copied);
}
