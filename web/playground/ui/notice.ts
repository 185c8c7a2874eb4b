/** Shows a problem with the page or its link, above the view. An empty message clears it. */
export function showNotice(message: string): void {
  document.getElementById("notice")?.replaceChildren(...(message ? [message] : []));
}
