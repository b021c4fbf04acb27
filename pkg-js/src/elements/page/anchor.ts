/** Keeps the control that is being used where it is on the screen, while the text above it changes its height. */
export class Anchor {
  #control?: Element;

  constructor(widget: HTMLElement) {
    widget.addEventListener("input", (event) => {
      [this.#control] = event.composedPath() as Element[];
    });
  }

  release(): void {
    this.#control = undefined;
  }

  /** Call it before the change, and what it returns after. `spacer` takes up what cannot be scrolled. */
  hold(spacer: HTMLElement | null): () => void {
    const control = this.#control;
    const before = control?.getBoundingClientRect();
    if (!control || !before?.height || before.top < 0 || before.top > window.innerHeight) return () => {};
    const shift = (): number => control.getBoundingClientRect().top - before.top;
    return () => {
      if (!control.isConnected || !spacer) return;
      spacer.style.paddingTop = "";
      if (Math.abs(shift()) >= 1) window.scrollBy({ top: shift(), behavior: "instant" });
      if (shift() <= -1) spacer.style.paddingTop = `${-shift()}px`;
    };
  }
}
