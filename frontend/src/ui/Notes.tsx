/** A user's notes as they were typed. Long ones scroll, so that the page below stays in view. */
export function Notes({ text }: { text: string }) {
  if (!text) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the keyboard
    <section className="notes muted" aria-label="Notes" tabIndex={0}>
      {text}
    </section>
  );
}
