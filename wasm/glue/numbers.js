// See numbers.hpp.
addToLibrary({
  gatehouse_read_number: (start, end) => Number(new TextDecoder().decode(HEAPU8.subarray(start, end))),

  // Rounded as the Eisel-Lemire algorithm needs.
  gatehouse_power_of_five: (exponent, address) => {
    const bitsOf = (number) => BigInt(number.toString(2).length);
    let power = 5n ** BigInt(Math.abs(exponent));
    if (exponent < 0) power = (1n << (exponent >= -27 ? bitsOf(power) + 127n : 2n * bitsOf(power) + 128n)) / power + 1n;
    power <<= 128n - bitsOf(power);
    new BigUint64Array(HEAPU8.buffer, address, 2).set([power >> 64n, power]);
  },
});
