/** The Python environments that `.ci/run` installs beside the one on the path. */

function interpreter(variable: string) {
  return process.env[variable] ?? `$${variable} is not set`;
}

/** LiteLLM 1.82 and boto3. */
export const LITELLM_PYTHON = interpreter("LITELLM_PYTHON");
/** Python 3.9, anthropic 0.53, LiteLLM 1.73 and boto3. */
export const OLD_PYTHON = interpreter("OLD_PYTHON");
/** Python 3.9 and anthropic 0.30, which has no `thinking` keyword. */
export const OLDEST_PYTHON = interpreter("OLDEST_PYTHON");

/** Every rule, but for two that ask for files and notices, and those that contradict others. */
export const RUFF_ALL = `[lint]
select = ["ALL"]
ignore = ["CPY001", "INP001", "COM812", "D203", "D213"]
`;

/** What keeps boto3 and LiteLLM from asking any other host for credentials or prices. */
export const OFFLINE = {
  AWS_ACCESS_KEY_ID: "test",
  AWS_SECRET_ACCESS_KEY: "test",
  AWS_DEFAULT_REGION: "us-east-1",
  AWS_REGION: "us-east-1",
  AWS_EC2_METADATA_DISABLED: "true",
  LITELLM_LOCAL_MODEL_COST_MAP: "True",
  LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS: "True",
};
