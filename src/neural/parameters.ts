import { arrayOf, damaged, type Stored } from "../core/model.ts";
import type { Random } from "../core/random.ts";
import { Matrix } from "./matrix.ts";
import type { Workspace } from "./workspace.ts";

/** A "map" turns one vector into another; a "table" has a row for each thing; "offsets" are added as they are. */
export type Role = "map" | "table" | "offsets";

export class Parameter {
  readonly name: string;
  readonly role: Role;
  readonly weights: Matrix;
  /** A factor on its learning rate. */
  pace = 1;
  private ownGradient: Matrix | undefined;

  constructor(name: string, role: Role, weights: Matrix) {
    this.name = name;
    this.role = role;
    this.weights = weights;
  }

  /** Made on first use, since a model that only scores needs none. */
  get gradient(): Matrix {
    this.ownGradient ??= this.weights.another();
    return this.ownGradient;
  }

  /** Evenly spread weights, with this standard deviation. */
  randomize(deviation: number, random: Random): void {
    const { values } = this.weights;
    for (let at = 0; at < values.length; at++) values[at] = (2 * random() - 1) * Math.sqrt(3) * deviation;
  }
}

/** Named weights, as a model stores them. */
export type Weights = Record<string, Float32Array>;

export const storedWeights = (arrays: Weights): Stored => ({ kind: "weights", settings: {}, arrays });

/** All that a network learns. Its layers add to it. */
export class Parameters {
  readonly workspace: Workspace;
  readonly all: Parameter[] = [];

  constructor(workspace: Workspace) {
    this.workspace = workspace;
  }

  add(name: string, role: Role, rows: number, columns: number): Parameter {
    const parameter = new Parameter(name, role, new Matrix(this.workspace, rows, columns));
    this.all.push(parameter);
    return parameter;
  }

  load(stored: Stored): void {
    for (const { name, weights } of this.all) {
      const values = arrayOf(stored, name, Float32Array);
      if (values.length !== weights.values.length) throw damaged(stored, `its array "${name}" has the wrong length`);
      weights.values.set(values);
    }
  }

  /** A copy of the weights, or of another matrix of each parameter's. */
  copy(matrixOf = (parameter: Parameter) => parameter.weights): Weights {
    return Object.fromEntries(this.all.map((parameter) => [parameter.name, matrixOf(parameter).values.slice()]));
  }
}
