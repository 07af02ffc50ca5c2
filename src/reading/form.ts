export interface ReadingForm {
  readonly reader?: string;
}
