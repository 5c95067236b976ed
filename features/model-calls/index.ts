export { type Answer, callModel, identifyQuestion, takeReply } from './call-model.js';
export { type ModelCaller, Outage } from './caller.js';
export { type Account, type Bill, readBills, readSpentUsd } from './ledger.js';
export { answerQuestion, type Asked, Questions } from './questions.js';
export { isOutOfReach } from './reach.js';
