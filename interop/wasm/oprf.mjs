// Runs both sides of the OPRF from WebAssembly: node oprf.mjs oprf_wasm.wasm
import assert from 'node:assert/strict';
import { createECDH, randomFillSync } from 'node:crypto';
import { readFileSync } from 'node:fs';

let inputs, results;
// The memory may have grown since the last call, so each view is made anew.
const view = (start, length) => new Uint8Array(instance.exports.memory.buffer, start, length);
const host = {
  argument_length: (index) => inputs[index].length,
  copy_argument: (index, start) => view(start, inputs[index].length).set(inputs[index]),
  push_result: (start, length) => results.push(Buffer.from(view(start, length))),
  random: (start, length) => randomFillSync(view(start, length)),
};
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host });

function call(name, ...values) {
  [inputs, results] = [values.map((value) => Buffer.from(value)), []];
  if (!instance.exports[name]()) throw new Error(results[0].toString());
  return results;
}

function exchange(key, input) {
  const [blinded] = call('blind', input);
  const [evaluated] = call('blind_evaluate', key, blinded);
  const [output] = call('finalize', evaluated);
  return { blinded, evaluated, output };
}

const key = Buffer.alloc(32, 'the key of an example');
const [first, second, other] = ['swordfish', 'swordfish', 'marlin'].map((input) => exchange(key, input));
console.log(`output: ${first.output.toString('hex')}`);

// The server sees something new each time, and yet the output depends only on the input.
assert.notDeepEqual(first.blinded, second.blinded);
assert.deepEqual(first.output, second.output);
assert.notDeepEqual(first.output, other.output);
assert.throws(() => call('blind_evaluate', key, Buffer.alloc(33, 0xff)), /not in the group/);
assert.throws(() => call('blind_evaluate', Buffer.alloc(32, 0xff), first.blinded), /below the order/);
assert.throws(() => call('finalize', first.evaluated), /no request is pending/);

// Node's own ECDH gives the x of the server's product.
const ecdh = createECDH('prime256v1');
ecdh.setPrivateKey(key);
assert.deepEqual(first.evaluated.subarray(1), ecdh.computeSecret(first.blinded));

if (process.env.POLYRADIX_SHARED === undefined) {
  console.log('skipped: POLYRADIX_SHARED is unset');
} else {
  const suites = JSON.parse(readFileSync(`${process.env.POLYRADIX_SHARED}/vectors/rfc9497/allVectors.json`));
  const { skSm, vectors } = suites.find(({ identifier, mode }) => identifier === 'P256-SHA256' && mode === 0);
  for (const { Input, Output } of vectors) {
    assert.equal(exchange(Buffer.from(skSm, 'hex'), Buffer.from(Input, 'hex')).output.toString('hex'), Output);
  }
}
