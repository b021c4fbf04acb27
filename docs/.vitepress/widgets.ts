/** The site's folder for the package's browser files. */
export const WIDGET_FOLDER = "gpucost";
/** The script that every page loads, and that defines the elements. */
export const WIDGET_SCRIPT = "loader.js";
