import "./styles/tokens.css";
import "./styles/base.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { HashRouter } from "react-router";
import { queryClient } from "./api/queries";
import { App } from "./app/App";
import { reloadWhenServerReturns } from "./app/missedCode";

addEventListener("vite:preloadError", reloadWhenServerReturns);

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      {/* Inputs keep their text in the URL, so the URL must update in step with typing. */}
      <HashRouter useTransitions={false}>
        <App />
      </HashRouter>
    </QueryClientProvider>
  </StrictMode>,
);
