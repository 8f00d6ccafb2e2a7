import "./app.css";
import { Moon, Sun } from "lucide-react";
import { Suspense, useLayoutEffect } from "react";
import { Link, NavLink, useLocation, useRoutes } from "react-router";
import { Empty, IconButton, LinkButton, Loading, useTheme } from "../ui";
import { Toasts } from "../ui/Toasts";
import { setTheme } from "../ui/theme";
import { ErrorBoundary } from "./ErrorBoundary";
import { navEntries, routes } from "./features";
import { ServerNotice } from "./ServerNotice";
import { Share } from "./Share";

const notFound = (
  <Empty title="There is no page at this address">
    <LinkButton to="/">Go to the runs</LinkButton>
  </Empty>
);

function ThemeSwitch() {
  const other = useTheme() === "dark" ? "light" : "dark";
  return (
    <IconButton
      icon={other === "dark" ? Moon : Sun}
      label={`Switch to the ${other} theme`}
      onClick={() => setTheme(other)}
    />
  );
}

function StartAtTop() {
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, []);
  return null;
}

export function App() {
  const page = useRoutes([...routes, { path: "*", element: notFound }]);
  const { pathname } = useLocation();
  return (
    <>
      <header className="top-bar">
        <Link to="/" className="brand" aria-label="XCS Dashboard">
          <img src="./logo.svg" alt="" width={24} height={24} />
          <span>XCS Dashboard</span>
        </Link>
        <nav aria-label="Main">
          {navEntries.map(({ label, to, also }) => (
            <NavLink key={to} to={to} className={also?.test(pathname) ? "active" : undefined}>
              {label}
            </NavLink>
          ))}
        </nav>
        <Share />
        <ThemeSwitch />
      </header>
      <ServerNotice />
      <main>
        <ErrorBoundary key={pathname}>
          <StartAtTop />
          <Suspense fallback={<Loading />}>{page}</Suspense>
        </ErrorBoundary>
      </main>
      <Toasts />
    </>
  );
}
