import { spawnSync } from "node:child_process";

const find = (names) =>
  names.map((name) => spawnSync("which", [name], { encoding: "utf8" }).stdout?.trim()).find(Boolean);

/** Returns what `look` finds, after installing a package from Debian where that is needed and possible. */
function provided(debianPackage, look) {
  if (!look() && find(["apt-get"])) {
    const apt = `${process.getuid() === 0 ? "" : "sudo -n"} env DEBIAN_FRONTEND=noninteractive apt-get -qq`;
    // Another test file may be installing too.
    const script = `${apt} update; ${apt} install -y -o DPkg::Lock::Timeout=600 ${debianPackage}`;
    spawnSync("sh", ["-c", script], { stdio: "ignore" });
  }
  const found = look();
  if (!found) throw new Error(`These tests need another program: install Debian's package "${debianPackage}".`);
  return found;
}

/** The path of a program, which is installed if it is missing. */
export const programPath = (debianPackage, ...otherNames) =>
  provided(debianPackage, () => find([debianPackage, ...otherNames]));

/** Installs a module of Python if no Python here has it. */
export const needPythonModule = (debianPackage, name) =>
  provided(debianPackage, () =>
    ["python3", "/usr/bin/python3"].some((python) => spawnSync(python, ["-c", `import ${name}`]).status === 0),
  );
