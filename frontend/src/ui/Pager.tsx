import { ChevronLeft, ChevronRight } from "lucide-react";
import { IconButton } from "./Button";
import { useUrlNumber } from "./useUrlState";

/** The page that the URL asks for, counted from 1. */
export function usePage(): number {
  return useUrlNumber("page")[0] || 1;
}

/** Shows nothing while everything fits on the first page. */
export function Pager({ label, page, pages }: { label: string; page: number; pages: number }) {
  const [, setPage] = useUrlNumber("page");
  if (page === 1 && pages <= 1) return null;
  return (
    <nav className="pager row push small muted" aria-label={label}>
      Page {page} of {Math.max(1, pages)}
      <IconButton
        icon={ChevronLeft}
        label="Previous page"
        disabled={page === 1}
        onClick={() => setPage(page - 1)}
      />
      <IconButton
        icon={ChevronRight}
        label="Next page"
        disabled={page >= pages}
        onClick={() => setPage(page + 1)}
      />
    </nav>
  );
}
