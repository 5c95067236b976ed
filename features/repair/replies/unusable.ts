/** Why a reply cannot be applied. The message goes to the user and into the next prompt. */
export class UnusableReply extends Error {
  override readonly name = 'UnusableReply';
}

/** The reply gives the code back as it is. */
export class EchoedReply extends UnusableReply {}
