import { inBrowser, type Theme, withBase } from "vitepress";
import DefaultTheme from "vitepress/theme-without-fonts";
import { WIDGET_FOLDER, WIDGET_SCRIPT } from "../widgets.js";
import "./style.css";

export default {
  extends: DefaultTheme,
  enhanceApp() {
    if (!inBrowser) return;
    const src = withBase(`/${WIDGET_FOLDER}/${WIDGET_SCRIPT}`);
    document.head.append(Object.assign(document.createElement("script"), { type: "module", src }));
  },
} satisfies Theme;
