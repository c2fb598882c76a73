name: Release

on:
  push:
    tags: ["v[0-9]*", "[0-9]*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - run: .ci/run
      # It reads the repository and the tag from GitHub's variables, and refuses a tag that is not the version.
      - run: npm run package
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: release
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/site

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - name: Attach the zip and the manifest to the tag's release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" armor-grade.zip system.json --clobber
          else
            gh release create "$GITHUB_REF_NAME" armor-grade.zip system.json --verify-tag --generate-notes
          fi

  practice-table:
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
