/** Past this many products, the Fourier transform is the faster way. */
const MOST_PRODUCTS = 200_000;

/** The chances of the sum of two independent amounts. */
export function convolve(a: Float64Array, b: Float64Array): Float64Array {
  return a.length * b.length > MOST_PRODUCTS ? byTransform(a, b) : byProducts(a, b);
}

function byProducts(a: Float64Array, b: Float64Array): Float64Array {
  const sums = new Float64Array(a.length + b.length - 1);
  for (let i = 0; i < a.length; i++) {
    const chance = a[i]!;
    if (chance > 0) for (let j = 0; j < b.length; j++) sums[i + j]! += chance * b[j]!;
  }
  return sums;
}

/** Convolving a + ib with itself leaves twice the convolution of a and b as the imaginary part. */
function byTransform(a: Float64Array, b: Float64Array): Float64Array {
  const length = a.length + b.length - 1;
  const size = 2 ** Math.ceil(Math.log2(length));
  const real = new Float64Array(size);
  const imaginary = new Float64Array(size);
  real.set(a);
  imaginary.set(b);
  // Rounding leaves specks up to about this size on sums that cannot occur.
  const speck = Number.EPSILON * (energyOf(a) + energyOf(b));

  transform(real, imaginary);
  for (let at = 0; at < size; at++) {
    const x = real[at]!;
    const y = imaginary[at]!;
    real[at] = x * x - y * y;
    imaginary[at] = 2 * x * y;
  }
  transformBack(real, imaginary);

  const sums = imaginary.subarray(0, length);
  for (let at = 0; at < length; at++) {
    const chance = sums[at]! / (2 * size);
    sums[at] = chance > speck ? chance : 0;
  }
  return sums;
}

function energyOf(chances: Float64Array): number {
  let energy = 0;
  for (let at = 0; at < chances.length; at++) energy += chances[at]! * chances[at]!;
  return energy;
}

const turns = new Map<number, Float64Array>();

/** The cosine and sine, in pairs, of each of `half` steps through half a circle. */
function turnsOf(half: number): Float64Array {
  const table =
    turns.get(half) ??
    new Float64Array(2 * half).map((_, at) => (at & 1 ? Math.sin : Math.cos)((Math.PI * (at >> 1)) / half));
  turns.set(half, table);
  return table;
}

/** It leaves the spectrum in bit-reversed order, which is the order that `transformBack` takes. */
function transform(real: Float64Array, imaginary: Float64Array): void {
  for (let half = real.length >> 1; half > 0; half >>= 1) {
    const table = turnsOf(half);
    for (let block = 0; block < real.length; block += 2 * half) {
      for (let step = 0, i = block, j = block + half; step < 2 * half; step += 2, i++, j++) {
        const x = real[i]! - real[j]!;
        const y = imaginary[i]! - imaginary[j]!;
        real[i]! += real[j]!;
        imaginary[i]! += imaginary[j]!;
        real[j] = x * table[step]! + y * table[step + 1]!;
        imaginary[j] = y * table[step]! - x * table[step + 1]!;
      }
    }
  }
}

/** It leaves every value multiplied by the size. */
function transformBack(real: Float64Array, imaginary: Float64Array): void {
  for (let half = 1; half < real.length; half <<= 1) {
    const table = turnsOf(half);
    for (let block = 0; block < real.length; block += 2 * half) {
      for (let step = 0, i = block, j = block + half; step < 2 * half; step += 2, i++, j++) {
        const x = real[j]! * table[step]! - imaginary[j]! * table[step + 1]!;
        const y = imaginary[j]! * table[step]! + real[j]! * table[step + 1]!;
        real[j] = real[i]! - x;
        imaginary[j] = imaginary[i]! - y;
        real[i]! += x;
        imaginary[i]! += y;
      }
    }
  }
}
