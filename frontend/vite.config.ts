import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the page work under any sub-path of a proxy.
  base: "./",
  plugins: [react()],
  build: {
    outDir: "../backend/xcs_dashboard/static",
    emptyOutDir: true,
    // The first releases with light-dark(), which the colour tokens rely on.
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1600,
    reportCompressedSize: false,
  },
  server: { proxy: { "/api": { target: "http://127.0.0.1:8000", ws: true } } },
});
