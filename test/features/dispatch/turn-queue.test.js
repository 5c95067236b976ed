import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { TurnQueue } from '../../../features/dispatch/turn-queue.js';

describe('a queue of turns', () => {
  it('calls waiters in order, and keeps the slot from whoever asks later', () => {
    const called = [];
    const queue = new TurnQueue(2, (waiter) => called.push(waiter));
    const take = (...waiters) => waiters.filter((waiter) => queue.take(waiter));
    assert.deepEqual(take('a', 'b', 'c', 'd'), ['a', 'b']);
    queue.release();
    assert.deepEqual(called, ['c']);
    assert.deepEqual(take('a', 'd', 'c'), ['c']);
    queue.release();
    queue.release();
    assert.deepEqual(called, ['c', 'd', 'a']);
    assert.deepEqual(take('e', 'a', 'd', 'e'), ['a', 'd']);
  });

  it('lets nobody pass a waiter that needs every slot', () => {
    const called = [];
    const queue = new TurnQueue(2, (waiter) => called.push(waiter));
    assert.deepEqual([queue.take('a'), queue.take('alone', 2), queue.take('b')], [true, false, false]);
    queue.release();
    assert.deepEqual([called, queue.take('b'), queue.take('alone', 2)], [['alone'], false, true]);
    queue.release(2);
    assert.deepEqual(called, ['alone', 'b']);
  });

  it('passes over a waiter that does not come', async () => {
    let queue;
    await new Promise((resolve) => {
      queue = new TurnQueue(1, (waiter) => waiter === 'next' && resolve(), 1);
      for (const waiter of ['first', 'gone', 'next']) queue.take(waiter);
      queue.release();
    });
    assert.equal(queue.take('next'), true);
  });
});
