// RFC 9162, sections 2.1.3.2 and 2.1.4.2. A page on plain HTTP has no crypto.subtle, hence the library.
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils";

const hashLeaf = (leaf: string) => bytesToHex(sha256(concatBytes(Uint8Array.of(0), utf8ToBytes(leaf))));
const hashPair = (left: string, right: string) => bytesToHex(sha256(hexToBytes(`01${left}${right}`)));

/**
 * Climbs from a node at `place` in a row whose last place is `last`. Returns the tree's root, and the root of the tree
 * that ends at that node; or undefined if the path has the wrong length.
 */
function climb(start: string, place: number, last: number, path: string[]) {
  let root = start;
  let rootSoFar = start;
  for (const sibling of path) {
    if (last === 0) return undefined;
    if (place & 1 || place === last) {
      root = hashPair(sibling, root);
      rootSoFar = hashPair(sibling, rootSoFar);
      while (place !== 0 && !(place & 1)) [place, last] = [place >>> 1, last >>> 1];
    } else {
      root = hashPair(root, sibling);
    }
    [place, last] = [place >>> 1, last >>> 1];
  }
  return last === 0 ? { root, rootSoFar } : undefined;
}

export interface TreeHead {
  size: number;
  root: string;
}

export function provesInclusion(leaf: string, index: number, head: TreeHead, proof: string[]) {
  return index < head.size && climb(hashLeaf(leaf), index, head.size - 1, proof)?.root === head.root;
}

/** Whether `later` is `earlier` with leaves added and none changed. */
export function provesConsistency(earlier: TreeHead, later: TreeHead, proof: string[]) {
  if (earlier.size >= later.size) return earlier.size === later.size && earlier.root === later.root;
  const [start, ...path] = (earlier.size & (earlier.size - 1)) === 0 ? [earlier.root, ...proof] : proof;
  let [place, last] = [earlier.size - 1, later.size - 1];
  while (place & 1) [place, last] = [place >>> 1, last >>> 1];
  const roots = climb(start, place, last, path);
  return roots?.root === later.root && roots.rootSoFar === earlier.root;
}
