/** Something that the user can put right. Its message is one sentence, and is shown without a stack. */
export class UserError extends Error {}

const SYSTEM_REASONS: Record<string, string> = {
  EACCES: "permission was denied",
  EPERM: "permission was denied",
  EISDIR: "it is a folder",
  ENOTDIR: "a part of its path is not a folder",
  EEXIST: "a file is in the way",
  ENOENT: "it does not exist",
  ENOSPC: "the disk is full",
  EROFS: "the disk is read-only",
  ELOOP: "its links go round in a circle",
};

/** Runs `work`, and turns whatever it throws into "`failure`: the reason." A `UserError` passes unchanged. */
export function explaining<T>(failure: string, work: () => T): T {
  try {
    return work();
  } catch (thrown) {
    if (thrown instanceof UserError) throw thrown;
    const { code = "", message = String(thrown) } = thrown as NodeJS.ErrnoException;
    throw new UserError(`${failure}: ${SYSTEM_REASONS[code] ?? message.replace(/\.$/, "")}.`, { cause: thrown });
  }
}
