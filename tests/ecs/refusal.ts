import { TransomError } from 'transom-engine';

/** The error with which the engine refuses a call, or undefined if the call goes through. */
export function refusal(call) {
  try {
    call();
    return undefined;
  } catch (error) {
    if (error instanceof TransomError) return error;
    throw error;
  }
}

export const codeOf = (call) => refusal(call)?.code;
