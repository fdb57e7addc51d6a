# From the repository's root: docker build --file deploy/Dockerfile --tag countersign .
FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --include=dev --ignore-scripts --no-audit --no-fund
COPY tsconfig.json ./
COPY scripts scripts
COPY adapters adapters
COPY jobs jobs
COPY src src
RUN npm run build && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

# There is no Postgres in here, so the image needs DATABASE_URL.
FROM node:24-bookworm-slim
ENV NODE_ENV=production
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY package.json manifest.yml ./
COPY connectors connectors
COPY migrations migrations
# Beside the config, a tool written in code finds the package through the second link.
RUN ln -s /app/dist/src/cli/main.js /usr/local/bin/countersign && mkdir /node_modules && ln -s /app /node_modules/countersign
WORKDIR /etc/countersign
# The image's user "node", by number, since Kubernetes cannot tell from a name that it is not root.
USER 1000:1000
EXPOSE 3000
ENTRYPOINT ["countersign"]
CMD ["start"]
