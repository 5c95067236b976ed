name: Sentinel
description: Checks that a pull request is done, on the settings of its base, and writes the verdict to the job summary.
branding: { icon: shield, color: green }

inputs:
  working-directory:
    description: The folder of the project, when that is not the root of the checkout.
    default: .

outputs:
  result:
    description: PASS, FAIL, SKIP or ERROR.
    value: ${{ steps.verify.outputs.result }}
  sarif-file:
    description: The path of the findings as SARIF. Empty when there was no run.
    value: ${{ steps.verify.outputs.sarif-file }}

runs:
  using: composite
  steps:
    - name: Verify the pull request
      id: verify
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: node "$GITHUB_ACTION_PATH/action/main.js"
