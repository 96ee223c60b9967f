export { pageWarnings } from '../report/warnings.ts';
