// AssemblyScript, compiled by scripts/kernels.js. Addresses and strides are in bytes, and widths are multiples of 8.
export { addRows, combine, dropout, squaredNorm, sumRows } from "./elementwise";
export { cellBackward, cellForward } from "./lstm";
export { multiply, packColumns, packRows } from "./multiply";
export { adam } from "./optimizer";
export { softmax } from "./softmax";
