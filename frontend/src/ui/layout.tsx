import { type ReactNode, useEffect } from "react";

interface PageProps {
  title: string;
  /** Beside the title: a status badge, say. */
  aside?: ReactNode;
  /** One line under the title. */
  lead?: ReactNode;
  actions?: ReactNode;
  wide?: boolean;
  children: ReactNode;
}

export function Page({ title, aside, lead, actions, wide, children }: PageProps) {
  useEffect(() => {
    document.title = `${title} · XCS Dashboard`;
  }, [title]);
  return (
    <div className={wide ? "page wide" : "page"}>
      <header className="row">
        <div>
          <div className="row">
            <h1>{title}</h1>
            {aside}
          </div>
          {lead && <p className="muted">{lead}</p>}
        </div>
        {actions && <div className="row push">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

interface CardProps {
  title?: string;
  /** Beside the title: a `Help`, tabs or a count. */
  aside?: ReactNode;
  actions?: ReactNode;
  /** No padding, for a table that runs from edge to edge. */
  flush?: boolean;
  className?: string;
  children: ReactNode;
}

export function Card({ title, aside, actions, flush, className = "", children }: CardProps) {
  return (
    <section className={`card ${className}`} aria-label={title}>
      {(title || aside || actions) && (
        <header className="card-header row">
          {title && <h2>{title}</h2>}
          {aside}
          {actions && <div className="row push">{actions}</div>}
        </header>
      )}
      <div className={flush ? "card-body flush" : "card-body"}>{children}</div>
    </section>
  );
}
