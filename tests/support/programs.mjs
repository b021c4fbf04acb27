import { spawnSync } from "node:child_process";

const find = (names) =>
  names.map((name) => spawnSync("which", [name], { encoding: "utf8" }).stdout?.trim()).find(Boolean);

/** The path of a program, which is installed from Debian where it is missing and that is possible. */
export function programPath(debianPackage, ...otherNames) {
  const names = [debianPackage, ...otherNames];
  if (!find(names) && find(["apt-get"])) {
    const sudo = process.getuid() === 0 ? "" : "sudo -n";
    spawnSync(
      "sh",
      [
        "-c",
        `${sudo} apt-get update -qq && ${sudo} env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq ${debianPackage}`,
      ],
      { stdio: "ignore" },
    );
  }
  const path = find(names);
  if (!path) throw new Error(`These tests need another program: install Debian's package "${debianPackage}".`);
  return path;
}
