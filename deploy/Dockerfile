# From the checkout's root: docker build --file deploy/Dockerfile --tag mafia-site .
FROM python:3.12-slim AS build
WORKDIR /source
COPY requirements.lock ./
RUN python -m venv /opt/mafia-site \
    && /opt/mafia-site/bin/pip install --no-cache-dir --requirement requirements.lock
COPY . ./
RUN /opt/mafia-site/bin/pip install --no-cache-dir --no-deps .

FROM python:3.12-slim
RUN useradd --system --uid 900 --user-group mafia \
    && install --directory --owner mafia --group mafia --mode 0700 /var/lib/mafia-site
COPY --from=build /opt/mafia-site /opt/mafia-site
ENV PATH=/opt/mafia-site/bin:$PATH MAFIA_DATA_DIR=/var/lib/mafia-site
USER mafia
VOLUME /var/lib/mafia-site
EXPOSE 8000
ENTRYPOINT ["mafia-site"]
CMD ["serve", "--host", "0.0.0.0"]
