// Markup from the engine, which has escaped all the text in it. Every other string on the page stays text.
import type { VNode } from "preact";

export function Markup({ html }: { html: string }): VNode {
  return <div class="markup" dangerouslySetInnerHTML={{ __html: html }} />;
}

/** The markup of each section of a report. */
export function sectionsOf(html: string): string[] {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  return [...template.content.children].map((section) => section.outerHTML);
}
