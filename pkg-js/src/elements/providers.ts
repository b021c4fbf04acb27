const PROVIDERS: Record<string, string> = {
  aws: "AWS",
  gcp: "Google Cloud",
  oci: "Oracle Cloud",
  coreweave: "CoreWeave",
  runpod: "RunPod",
  "runpod-community": "RunPod Community",
  "runpod-secure": "RunPod Secure",
  bedrock: "Amazon Bedrock",
  openai: "OpenAI",
  deepseek: "DeepSeek",
  gemini: "Google",
  "theai-cloud": "TheAI Cloud",
  "impossible-cloud": "Impossible Cloud",
  market: "Market rate",
  e2e: "E2E",
  digitalocean: "DigitalOcean",
  deepinfra: "DeepInfra",
};

export const providerName = (id: string): string =>
  Object.hasOwn(PROVIDERS, id) ? String(PROVIDERS[id]) : id.charAt(0).toUpperCase() + id.slice(1);
