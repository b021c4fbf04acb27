import "gpucost/jsx";
import type { Scenario } from "gpucost";
import { type ReactElement, useMemo, useState } from "react";
import { createRoot } from "react-dom/client";

function App(): ReactElement {
  const [gpus, setGpus] = useState(64);
  const [cheapest, setCheapest] = useState("");
  // A new object would make the widget compute again on every render.
  const scenario = useMemo<Scenario>(
    () => ({
      atHorizon: "work-continues",
      workload: { gpus },
      options: [
        { name: "Own", server: "hgx-h100", facility: "us-colo" },
        { name: "Rent", offer: "aws/p5.48xlarge" },
      ],
    }),
    [gpus],
  );
  return (
    <>
      <button type="button" onClick={() => setGpus(gpus * 2)}>
        Double the cluster
      </button>
      <p>
        {gpus} GPUs: {cheapest}
      </p>
      <p>
        Servers:{" "}
        <gpucost-value for="tco" path="/options/0/nodes">
          …
        </gpucost-value>
      </p>
      <gpucost-compare
        id="tco"
        scenario={scenario}
        sliders="/workload/utilization"
        ongpucost-result={(event) => setCheapest(event.detail.cheapest)}
      />
    </>
  );
}

createRoot(document.getElementById("app") ?? document.body).render(<App />);
