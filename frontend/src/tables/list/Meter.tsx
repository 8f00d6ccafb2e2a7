/** A bar for a share that stands beside it as a number. */
export function Meter({ share }: { share: number }) {
  return (
    <span className="list-meter">
      <span style={{ width: `${100 * share}%` }} />
    </span>
  );
}
