import { inBrowser, type Theme, withBase } from "vitepress";
import DefaultTheme from "vitepress/theme-without-fonts";
import { WIDGET_FOLDER, WIDGET_SCRIPT } from "../widgets.js";
import "./style.css";

/** VitePress opens its search on "/" unless a field has the focus, and cannot see the fields inside a widget. */
function keepSlashInWidget(event: KeyboardEvent): void {
  if (event.key === "/" && event.target instanceof Element && event.target.closest(".live-sample"))
    event.stopPropagation();
}

export default {
  extends: DefaultTheme,
  enhanceApp() {
    if (!inBrowser) return;
    const src = withBase(`/${WIDGET_FOLDER}/${WIDGET_SCRIPT}`);
    document.head.append(Object.assign(document.createElement("script"), { type: "module", src }));
    document.addEventListener("keydown", keepSlashInWidget);
  },
} satisfies Theme;
