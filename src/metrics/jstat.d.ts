/** The part of jStat that is used here. The package ships no types. */
declare module "jstat" {
  const jStat: {
    readonly studentt: { inv(probability: number, freedom: number): number };
    /** The regularised incomplete beta function. */
    ibeta(x: number, a: number, b: number): number;
  };
  export default jStat;
}
