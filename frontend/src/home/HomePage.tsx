import { Empty, Page } from "../ui";

export function HomePage() {
  return (
    <Page title="Runs">
      <Empty title="No runs yet" />
    </Page>
  );
}
