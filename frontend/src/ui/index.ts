import "./ui.css";
import "./overlays.css";

export { Button, IconButton, LinkButton } from "./Button";
export { ConfirmDialog, Dialog } from "./Dialog";
export { download } from "./download";
export { Field } from "./Field";
export { FileButton } from "./FileButton";
export { Badge, Empty, ErrorNotice, Loading, Notice, Progress, type Tone } from "./feedback";
export * from "./format";
export { Help } from "./Help";
export { Card, Page } from "./layout";
export { Menu, MenuCheck, MenuDownload, MenuItem } from "./Menu";
export { StatusBadge } from "./StatusBadge";
export { Tabs } from "./Tabs";
export { toast } from "./Toasts";
export { resolveColor, seriesColor, useTheme } from "./theme";
export { useDebounced } from "./useDebounced";
export { useSetUrlState, useUrlState } from "./useUrlState";
