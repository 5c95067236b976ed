import type { SgNode } from '@ast-grep/napi';
import type { PublicSymbol } from '../../core/interfaces/public-symbol.js';

/** How to read a language's public interface. */
export interface InterfaceReader {
  symbolsOf(root: SgNode, file: string): PublicSymbol[] | Promise<PublicSymbol[]>;
  /** Files with the same answer share their names, so a symbol may move between them. Default: each file is alone. */
  moduleOf?(file: string): string;
  /** The kinds of node whose `body` is no part of the interface. */
  functionKinds: string[];
}
