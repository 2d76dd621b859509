name: Adaptive thinking check
description: Annotates Claude requests that their model rejects, and deprecated thinking budgets
branding:
  icon: check-circle
  color: orange

inputs:
  paths:
    description: Files, folders or globs, one on each line
    default: "."
  fail-on:
    description: The lowest severity that fails the step (error, warning or never). By default the config's, or else warning
    default: ""
  baseline:
    description: A file of the findings that the project already has, which pass. By default the config's
    default: ""
  args:
    description: Other flags, split at white space
    default: ""
  working-directory:
    description: The folder to run in, where the config is looked for
    default: "."

runs:
  using: composite
  steps:
    - name: Build adaptive-thinking-codemod
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error
        node scripts/build.js
    - name: Check thinking settings
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PATHS: ${{ inputs.paths }}
        FAIL_ON: ${{ inputs.fail-on }}
        BASELINE: ${{ inputs.baseline }}
        ARGS: ${{ inputs.args }}
      run: |
        set -f
        arguments=(--check --format github ${FAIL_ON:+--fail-on "$FAIL_ON"})
        arguments+=(${BASELINE:+--baseline "$BASELINE"} $ARGS --)
        while IFS= read -r path; do
          if [ -n "$path" ]; then arguments+=("$path"); fi
        done <<< "$PATHS"
        node "$GITHUB_ACTION_PATH/bin/adaptive-thinking-codemod.js" "${arguments[@]}"
