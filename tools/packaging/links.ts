/** The manifest's URLs. They follow GitHub's layout of releases, so no other host is taken. */
import { Refusal } from "../cli/refusal.ts";

export const ZIP_NAME = "armor-grade.zip";

const FORMS = "Give it as owner/name, https://github.com/owner/name or git@github.com:owner/name.git.";

/** The web page of a repository. A user name or token in the address is left behind. */
export function repositoryPage(address: string, server = "https://github.com"): string {
  const asUrl = /^[\w-]+\/[\w.-]+$/.test(address)
    ? `${server}/${address}`
    : address.replace(/^git\+/, "").replace(/^[\w.-]+@([\w.-]+):/, "ssh://$1/");
  const url = URL.canParse(asUrl) ? new URL(asUrl) : null;
  const path = url?.pathname.match(/^\/([\w-]+\/[\w.-]+?)(\.git)?\/?$/)?.[1];
  if (!url || !path || !["https:", "ssh:"].includes(url.protocol)) {
    throw new Refusal(`That is not the address of a repository. ${FORMS}`);
  }
  const host = ["https://github.com", server].find((known) => new URL(known).hostname === url.hostname.toLowerCase());
  if (!host) throw new Refusal(`Release URLs are known only for GitHub, not for ${url.hostname}. ${FORMS}`);
  return `${host}/${path}`;
}

export function releaseTag(version: string, tag = `v${version}`): string {
  if (tag === `v${version}` || tag === version) return tag;
  throw new Refusal(`The tag "${tag}" disagrees with package.json, whose version is ${version}. Use v${version}.`);
}

/** Foundry looks for updates at `manifest`, which must never change, and installs from `download`. */
export const linksOf = (page: string, tag: string) => ({
  url: page,
  bugs: `${page}/issues`,
  manifest: `${page}/releases/latest/download/system.json`,
  download: `${page}/releases/download/${tag}/${ZIP_NAME}`,
});
