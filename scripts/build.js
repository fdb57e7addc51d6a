import { build } from './dist.js';

build();
