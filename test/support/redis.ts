export { startRedis } from '../../src/drill/redis.ts';
